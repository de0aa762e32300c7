import picomatch from 'picomatch';

const matchesSecret = picomatch(
  [
    '**/{.env,.env.*,*.env,.envrc,.netrc,.npmrc,.pypirc,.pgpass,.git-credentials,credentials.json}',
    '**/*.{pem,key,p12,pfx,jks,keystore,ppk}',
    '**/id_{rsa,dsa,ecdsa,ed25519}*',
    '**/{.ssh,.aws,.gnupg}/**',
  ],
  { dot: true, nocase: true, ignore: ['**/*.{example,sample,template,pub}'] },
);

/** Files that usually hold keys or passwords. The survey and search skip them, and tools ask first. */
export const isSecret = (path: string): boolean => matchesSecret(path);
