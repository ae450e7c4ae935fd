"""Many visitors at once, speaking Streamlit's protocol to a server on loopback."""

import asyncio
import json
import random
import time
from collections.abc import Awaitable, Callable
from functools import partial
from statistics import median, quantiles

import requests
import websockets
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from benchmarks import tables
from benchmarks.server import Server, serving
from benchmarks.timing import header, row
from dtree_core.base.locations import APP_FOLDER
from dtree_core.data.catalogue import DATASETS

VISITORS, PAUSE, STEPS, UPLOADS = 100, 3, 10, 200


class Visitor:
    def __init__(self, server: Server) -> None:
        self.address, self.errors, self.cached = server.address, 0, set[str]()
        self.menus: dict[str, str] = {}
        self.downloads: dict[str, str] = {}

    async def __aenter__(self) -> "Visitor":
        self.socket = await websockets.connect(f"ws://{self.address}/_stcore/stream", max_size=None)
        await self.rerun(BackMsg(rerun_script={"query_string": ""}))
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.socket.close()

    async def rerun(self, request: BackMsg) -> float:
        start = time.perf_counter()
        request.rerun_script.cached_message_hashes.extend(self.cached)
        await self.socket.send(request.SerializeToString())
        while not (message := await self.receive()).HasField("script_finished"):
            element = message.delta.new_element
            if message.HasField("new_session"):
                self.session = message.new_session.initialize.session_id
            elif element.bidi_component.component_name == "tree_viewer":
                self.viewer, self.fragment = element.bidi_component, message.delta.fragment_id
            elif element.HasField("file_uploader"):
                self.uploader = element.file_uploader.id
            elif element.HasField("download_button"):
                button = element.download_button
                self.downloads[button.label] = button.deferred_file_id
            elif (block := message.delta.add_block).HasField("popover"):
                self.menus[block.popover.label] = block.popover.id
            elif message.HasField("page_info_changed"):
                self.query = message.page_info_changed.query_string
            self.errors += element.HasField("exception") or element.HasField("alert")
        return time.perf_counter() - start

    async def receive(self) -> ForwardMsg:
        message = ForwardMsg.FromString(await asyncio.wait_for(self.socket.recv(), 120))
        if message.metadata.cacheable:
            self.cached.add(message.hash)
        return message

    async def open(self, page: str, query: str) -> float:
        return await self.rerun(BackMsg(rerun_script={"page_name": page, "query_string": query}))

    async def download(self, label: str) -> None:
        request = BackMsg(rerun_script={"query_string": self.query})
        request.rerun_script.widget_states.widgets.add(id=self.menus["Download"], bool_value=True)
        await self.rerun(request)
        ask = {"session_id": self.session, "deferred_file": {"file_id": self.downloads[label]}}
        await self.socket.send(BackMsg(backend_operation_request=ask).SerializeToString())
        while not (message := await self.receive()).HasField("backend_operation_response"):
            pass
        assert message.backend_operation_response.deferred_file.url

    async def step(self, step: int) -> float:
        revision = json.loads(self.viewer.json)["stepper"]["revision"]
        event = {"step": step, "reach": step, "node": None, "unfolded": False, "revision": revision}
        request = BackMsg(rerun_script={"fragment_id": self.fragment})
        request.rerun_script.widget_states.widgets.add(
            id=self.viewer.id, json_value=json.dumps({"event": event})
        )
        waited = await self.rerun(request)
        assert json.loads(self.viewer.json)["stepper"]["step"] == step
        return waited

    async def upload(self, data: bytes) -> float:
        ask = {"request_id": "1", "file_names": ["table.csv"], "session_id": self.session}
        await self.socket.send(BackMsg(file_urls_request=ask).SerializeToString())
        while not (message := await self.receive()).HasField("file_urls_response"):
            pass
        urls = message.file_urls_response.file_urls[0]
        await asyncio.to_thread(self._put, urls.upload_url, data)
        request = BackMsg()
        state = request.rerun_script.widget_states.widgets.add(id=self.uploader)
        state.file_uploader_state_value.uploaded_file_info.add(
            name="table.csv", size=len(data), file_id=urls.file_id, file_urls=urls
        )
        waited = await self.rerun(request)
        assert "x0" in self.viewer.json
        return waited

    def _put(self, path: str, data: bytes) -> None:
        with requests.Session() as http:
            token = http.get(f"http://{self.address}/_stcore/health").cookies["_streamlit_xsrf"]
            files, headers = {"file": ("table.csv", data)}, {"X-Xsrftoken": token}
            http.put(
                f"http://{self.address}{path}", files=files, headers=headers
            ).raise_for_status()


Job = Callable[[Visitor], Awaitable[None]]


async def student(server: Server, seed: int) -> tuple[list[float], int]:
    await asyncio.sleep(seed * PAUSE * 2 / VISITORS)
    async with Visitor(server) as visitor:
        await asyncio.sleep(PAUSE * 2 + random.Random(seed).random() * PAUSE)
        times = []
        for step in range(6, 6 + STEPS):
            times.append(await visitor.step(step))
            await asyncio.sleep(max(PAUSE - times[-1], 0))
        return times, visitor.errors


async def uploading(data: bytes, visitor: Visitor) -> None:
    await visitor.upload(data)


async def comparing(data: bytes, visitor: Visitor) -> None:
    await visitor.upload(data)
    for view in ("", "&view=ladder", "&view=scores"):
        await visitor.open("compare", visitor.query + view)


async def downloading(visitor: Visitor) -> None:
    await visitor.open("", "dataset=credit-g&algorithm=id3")
    for label in ("PNG", "PDF", "SVG"):
        await visitor.download(label)


async def analyst(server: Server, job: Job, delay: float = 0) -> tuple[float, int]:
    await asyncio.sleep(delay)
    async with Visitor(server) as visitor:
        start = time.perf_counter()
        await job(visitor)
        return time.perf_counter() - start, visitor.errors


async def lesson(server: Server, name: str, job: Job | None = None) -> None:
    beside = asyncio.create_task(analyst(server, job, 4 * PAUSE)) if job else None
    results = await asyncio.gather(*(student(server, seed) for seed in range(VISITORS)))
    times = [1000 * waited for waits, _ in results for waited in waits]
    errors = sum(count for _, count in results)
    if beside:
        waited, failed = await beside
        name, errors = f"{name} (in {waited:.0f} s)", errors + failed
    row(name, round(median(times)), round(quantiles(times, n=20)[-1]), round(max(times)), errors)


async def first_views(server: Server) -> None:
    """Each page on each built-in table, until the server has sent all of it."""
    header("First view of a page", "Median ms", "Slowest", "On")
    for page in (path.parent.name for path in sorted(APP_FOLDER.glob("pages/*/page.py"))):
        waits = {}
        for dataset in DATASETS:
            async with Visitor(server) as visitor:
                waits[dataset] = 1000 * await visitor.open(page, f"dataset={dataset}")
        slowest = max(waits, key=waits.__getitem__)
        row(page.title(), round(median(waits.values())), round(waits[slowest]), slowest)


async def uploads(server: Server) -> None:
    frame, sizes = tables.continuous(20_000).round(6), []
    data = frame.to_csv(index=False).encode()
    for count in range(1, UPLOADS + 1):
        await analyst(server, partial(uploading, data + b"\n" * count))  # no two are the same
        if count % (UPLOADS // 8) == 0:
            sizes.append(server.process.memory_info().rss >> 20)
    header("Uploads of 20,000 × 20", *map(str, range(UPLOADS // 8, UPLOADS + 1, UPLOADS // 8)))
    row("Server's memory, MB", *sizes)


async def warmed(server: Server) -> None:
    async with Visitor(server):
        await asyncio.sleep(6)  # the compiled kernels load meanwhile


def csv_of(rows: int) -> bytes:
    return tables.continuous(rows).round(5).to_csv(index=False).encode()


async def lessons(server: Server, quick: bool) -> None:
    header(f"{VISITORS} visitors, a step every {PAUSE} s", "Median ms", "95%", "Slowest", "Errors")
    await lesson(server, "On play_tennis")
    await lesson(server, "While one downloads credit-g's ID3 tree in three formats", downloading)
    await lesson(server, "While one compares on 100,000 rows", partial(comparing, csv_of(100_000)))
    if not quick:
        job = partial(uploading, csv_of(1_000_000))
        await lesson(server, "While one uploads and fits 1,000,000 rows", job)


def run(quick: bool) -> None:
    for part in first_views, partial(lessons, quick=quick), uploads:
        with serving() as server:
            asyncio.run(warmed(server))
            asyncio.run(part(server))
