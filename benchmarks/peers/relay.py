"""The least that our stack can do for a move: read it, acknowledge it, tell both seats."""

import sys
from collections import defaultdict

import msgspec
from fastapi import FastAPI, WebSocket

from undercut.cli.listening import listen, run_app

app = FastAPI(telemetry={"tracing": False, "metrics": False, "logs": False})
tables: dict[str, list[WebSocket]] = defaultdict(list)


@app.websocket("/{table}")
async def relay(websocket: WebSocket, table: str) -> None:
    await websocket.accept()
    tables[table].append(websocket)
    async for text in websocket.iter_text():
        move = msgspec.json.decode(text)
        await websocket.send_text(msgspec.json.encode({"type": "ack", "id": move["id"]}).decode())
        for seat in tables[table]:
            view = {"type": "view", "step": move["step"] + 1}
            await seat.send_text(msgspec.json.encode(view).decode())


if __name__ == "__main__":
    run_app(app, listen("127.0.0.1", int(sys.argv[1])), [])
