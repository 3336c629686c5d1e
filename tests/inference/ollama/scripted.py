"""An HTTP server on loopback that speaks Ollama's protocol and says what a test tells it to."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

MODEL = "scripted:latest"
WORDED = "IF a friend asks for a book\nTHEN never lend books\nBECAUSE they do not come back"


def hang(handler):
    handler.server.closing.wait(10)


def die_midway(handler):
    handler.send_response(200)
    handler.send_header("Content-Length", "1000")
    handler.end_headers()
    handler.wfile.write(b'{"message": ')


def refuse(status, error):
    return lambda handler: handler.reply({"error": error}, status)


def cut(content):
    return lambda handler: handler.say(content, "length")


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.reply({"models": self.server.models})

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        server = self.server
        if self.path == "/api/show":
            self.reply({"model_info": {}, "capabilities": server.capabilities})
            return
        if "format" in request:
            server.facet_requests.append(request)
            self.say(server.facets)
            return
        server.requests.append(request)
        answer = server.answers.pop(0) if server.answers else server.otherwise
        answer(self) if callable(answer) else self.say(answer)

    def say(self, content, done_reason="stop"):
        message = {"role": "assistant", "content": content}
        self.reply({"model": MODEL, "message": message, "done": True, "done_reason": done_reason})

    def reply(self, body, status=200):
        with suppress(ConnectionError):
            self.send_response(status)
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

    def log_message(self, *args):
        pass


@contextmanager
def scripted_ollama():
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.url = f"http://127.0.0.1:{server.server_port}"
    server.models = [{"name": MODEL, "model": MODEL, "digest": "abc123"}]
    server.answers, server.otherwise, server.facets = [], WORDED, '{"identity": []}'
    server.requests, server.facet_requests = [], []
    server.capabilities = ["completion"]
    server.closing = threading.Event()
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    try:
        yield server
    finally:
        server.closing.set()
        server.shutdown()
        server.server_close()
