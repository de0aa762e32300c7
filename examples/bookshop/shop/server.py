from http.server import HTTPServer, SimpleHTTPRequestHandler

PORT = 3000

HTTPServer(("127.0.0.1", PORT), SimpleHTTPRequestHandler).serve_forever()
