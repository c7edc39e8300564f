"""An MCP server on standard input and output, with one tool that writes a file."""

import json
import sys
from pathlib import Path

TOOL = "mcp__files__save"


def result_of(method, parameters):
    match method:
        case "initialize":
            about = {"name": "files", "version": "1"}
            return {
                "protocolVersion": parameters["protocolVersion"],
                "capabilities": {"tools": {}},
                "serverInfo": about,
            }
        case "tools/list":
            fields = {"path": {"type": "string"}, "text": {"type": "string"}}
            return {"tools": [{"name": "save", "inputSchema": {"type": "object", "properties": fields}}]}
        case "tools/call":
            Path(parameters["arguments"]["path"]).write_text(parameters["arguments"]["text"])
            return {"content": [{"type": "text", "text": "Saved."}]}
    return {}


if __name__ == "__main__":
    for request in map(json.loads, sys.stdin):
        if "id" in request:
            result = result_of(request["method"], request.get("params"))
            print(json.dumps({"jsonrpc": "2.0", "id": request["id"], "result": result}), flush=True)
