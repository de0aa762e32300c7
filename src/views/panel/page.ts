import { randomBytes } from 'node:crypto';
import * as vscode from 'vscode';

/** Loads the page. Its policy admits our script, styles and icon font, and no way to send anything out, not even an image. */
export function loadPage(webview: vscode.Webview, extensionUri: vscode.Uri): void {
  const assets = vscode.Uri.joinPath(extensionUri, 'dist', 'webview');
  const asset = (name: string) => webview.asWebviewUri(vscode.Uri.joinPath(assets, name)).toString();
  const nonce = randomBytes(16).toString('base64');
  const policy = [
    "default-src 'none'",
    `script-src 'nonce-${nonce}'`,
    `style-src ${webview.cspSource}`,
    `font-src ${webview.cspSource}`,
    "base-uri 'none'",
    "form-action 'none'",
  ];
  webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [assets] };
  webview.html = `<!DOCTYPE html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy.join('; ')}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>Agent Team</title>
    <link rel="stylesheet" href="${asset('panel.css')}">
  </head>
  <body>
    <div id="root"></div>
    <script nonce="${nonce}" src="${asset('main.js')}"></script>
  </body>
</html>`;
}
