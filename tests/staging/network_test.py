"""References and webhooks, against servers that the tests start on loopback."""

import json
import os
import signal
import ssl
import subprocess
import threading
import time
import unittest
import uuid
from collections import defaultdict, namedtuple
from email.utils import formatdate
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from unittest.mock import patch

from staging_site import MEDIA, StagingTest, files_below

PICTURE = (MEDIA / "trio.png").read_bytes()
HALF = len(PICTURE) // 2

Request = namedtuple("Request", "headers body time")


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.requests[self.path].append(Request(self.headers, body, time.monotonic()))
        answers = self.server.answers.get(self.path, [answer(404)])
        (answers.pop(0) if len(answers) > 1 else answers[0])(self)

    do_POST = do_GET

    def log_message(self, *arguments):
        pass


def answer(status=200, body=b"", headers=None):
    def write(handler):
        handler.send_response(status)
        for name, value in ({"Content-Length": len(body)} if headers is None else headers).items():
            handler.send_header(name, value)
        handler.end_headers()
        handler.wfile.write(body)

    return write


def after(wait, write):
    return lambda handler: (wait(), write(handler))


WHOLE = answer(200, PICTURE)
FIRST_HALF = answer(200, PICTURE[:HALF], {"Content-Length": len(PICTURE), "ETag": '"v1"'})
SECOND_HALF = answer(
    206,
    PICTURE[HALF:],
    {
        "Content-Length": len(PICTURE) - HALF,
        "ETag": '"v1"',
        "Content-Range": f"bytes {HALF}-{len(PICTURE) - 1}/{len(PICTURE)}",
    },
)


class NetworkTest(StagingTest):
    def setUp(self):
        super().setUp()
        self.set_environment(no_proxy="*")

    def set_environment(self, **variables):
        patcher = patch.dict(os.environ, variables)
        patcher.start()
        self.addCleanup(patcher.stop)

    def serve(self, answers, certificate=None):
        """Gives each path's answers in turn, and its last from then on."""
        server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        server.answers, server.requests = answers, defaultdict(list)
        server.url = f"{'https' if certificate else 'http'}://127.0.0.1:{server.server_port}"
        server.handle_error = lambda *arguments: None
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate)
            server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        return server

    def certificate(self, name):
        path = self.folder / f"{uuid.uuid4()}.pem"
        request = "openssl req -x509 -newkey ed25519 -nodes -subj /CN=test -keyout - -addext"
        path.write_bytes(subprocess.check_output([*request.split(), f"subjectAltName={name}"], stderr=subprocess.PIPE))
        return path

    def refer(self, server, references):
        lines = [
            json.dumps({"name": name, "url": server.url + url if url[0] == "/" else url}) for name, url in references
        ]
        (self.folder / "references.jsonl").write_text("\n\n".join(lines))

    def ingest(self, more="", status=0):
        """Gives the type of each failure, by name."""
        words = f"create-batch-of-images -b web -ds references-file -r references.jsonl --json {more}"
        return {
            file["file_name"]: file["type"] for file in json.loads(self.staging(words, status=status))["failed_files"]
        }

    def downloads(self):
        self.staging("export-batch -b web -t copy")
        return files_below(self.folder / "copy")


class ReferencesTest(NetworkTest):
    def test_downloads_run_side_by_side_and_feed_a_job(self):
        together = after(threading.Barrier(3, timeout=60).wait, WHOLE)
        moved = answer(302, b"moved", {"Location": "/2", "Content-Length": 5})
        site = answer(200, b'{"place": "dock"}')
        server = self.serve({"/1": [together], "/2": [together], "/3": [together], "/moved": [moved], "/site": [site]})
        pictures = [("a.png", "/1"), ("b.png", "/moved"), ("bare", "/3")]
        self.refer(server, pictures + [(name + ".json", "/site") for name, _ in pictures])
        self.assertEqual(self.ingest("--max-attempts 1"), {})
        self.process("-j one -mm site=place --wait", batch="web")
        found = [(row["image"], row["site"], len(row["found"]["predictions"])) for row in self.rows("one")]
        self.assertEqual(found, [("a.png", "dock", 3), ("b.png", "dock", 3), ("bare", "dock", 3)])
        self.staging("delete-batch -b web")
        self.assertEqual(list((self.data / "staging").iterdir()), [])

    def test_world_files_lie_beside_their_pictures(self):
        world_file = answer(200, b"0.5\n0\n0\n-0.5\n10.25\n19.75\n")
        system = answer(200, b"<PAMDataset><SRS>EPSG:4326</SRS></PAMDataset>")
        server = self.serve({"/1": [WHOLE], "/place": [world_file], "/system": [system]})
        self.refer(server, [("a.png", "/1"), ("a.pgw", "/place"), ("a.png.aux.xml", "/system")])
        self.assertEqual(self.ingest(), {})
        self.assertEqual([name for name in self.downloads() if not name.startswith(".")], ["a.png"])
        stored = sorted(path.name for path in self.data.glob("staging/*/files/*"))
        self.assertEqual(stored, ["a.pgw", "a.png", "a.png.aux.xml"])

    def test_a_pause_is_announced(self):
        server = self.serve({"/1": [answer(429, headers={"Content-Length": 0, "Retry-After": 1}), WHOLE]})
        self.refer(server, [("a.png", "/1")])
        words = "create-batch-of-images -b web -ds references-file -r references.jsonl"
        self.assertIn("The server is busy. Waiting 1", self.framemill("data-staging", *words.split()).stderr)

    def test_a_server_that_asks_for_a_pause_gets_it(self):
        def busy(name, value):
            return [answer(429, headers={"Content-Length": 0, name: value}), WHOLE]

        began = time.monotonic()
        answers = {
            "/seconds": busy("Retry-After", 2),
            "/date": busy("Retry-After", formatdate(time.time() + 4, usegmt=True)),
            "/hub": busy("RateLimit", '"resolvers";r=0;t=2'),
            "/hour": busy("Retry-After", 3600),
        }
        server = self.serve(answers)
        self.refer(server, [(path[1:] + ".png", path) for path in answers])
        self.assertEqual(self.ingest("-i first", status=1), {"hour.png": "download-failed"})
        self.assertEqual(len(server.requests["/hour"]), 1)
        for path in ("/seconds", "/hub"):
            first, second = server.requests[path]
            self.assertGreaterEqual(second.time - first.time, 2)
        self.assertGreaterEqual(server.requests["/date"][1].time, began + 2)

    def test_rows_belong_to_the_contents_of_downloads(self):
        empty = answer(200, (MEDIA / "empty.png").read_bytes())
        self.refer(self.serve({"/a": [WHOLE], "/b": [empty]}), [("a.png", "/a"), ("b.png", "/b")])
        self.ingest()
        self.process("-j one --wait", batch="web")

        def restart():
            self.processing("restart-job -j one --wait")
            job = self.job("one")
            return [len(row["found"]["predictions"]) for row in self.rows("one")], job["moved"], job["replaced"]

        first, second = sorted((self.data / "staging").rglob("?.png"))
        full, blank = first.read_bytes(), second.read_bytes()
        first.touch()
        self.assertEqual(restart(), ([3, 0], 0, 0))
        first.write_bytes(blank)
        second.write_bytes(full)
        self.assertEqual(restart(), ([0, 3], 2, 0))
        first.write_bytes(full)
        self.assertEqual(restart(), ([3, 3], 0, 1))

    def test_retries_are_bounded_and_back_off_and_a_second_ingest_does_the_rest(self):
        server = self.serve({"/busy": [answer(503), answer(429), WHOLE], "/down": [answer(500)], "/empty": [answer()]})
        self.refer(server, [(name + ".png", "/" + name) for name in ["busy", "down", "empty", "gone"]])
        failed = self.ingest("--max-attempts 3 -i first", status=1)
        self.assertEqual(failed, dict.fromkeys(["down.png", "empty.png", "gone.png"], "download-failed"))
        self.assertEqual([len(server.requests[path]) for path in ["/busy", "/down", "/gone"]], [3, 3, 1])
        first, second, third = (request.time for request in server.requests["/down"])
        self.assertGreaterEqual(second - first, 0.5)
        self.assertGreaterEqual(third - second, 1)
        self.assertEqual(self.downloads(), {"busy.png": PICTURE})

        server.answers.update({path: [WHOLE] for path in ["/down", "/empty", "/gone"]})
        self.assertEqual(self.ingest("-i second"), {})
        self.assertEqual(len(server.requests["/busy"]), 3)
        ingests = json.loads(self.staging("list-ingest-details -b web --json"))
        summary = [(ingest["shard_id"], ingest["status_type"], ingest["shard_objects_count"]) for ingest in ingests]
        self.assertEqual(summary, [("first", "error", 1), ("second", "success", 4)])

    def test_a_broken_download_goes_on_only_if_the_file_is_the_same(self):
        wrong_part = answer(206, PICTURE[:9], {"Content-Length": 9, "ETag": '"v1"', "Content-Range": "bytes 0-8/99"})
        answers = {
            "/same": [FIRST_HALF, SECOND_HALF],
            "/changed": [FIRST_HALF, answer(200, b"new")],
            "/confused": [FIRST_HALF, wrong_part, WHOLE],
            "/untagged": [answer(200, PICTURE[:HALF], {"Content-Length": len(PICTURE)}), WHOLE],
        }
        server = self.serve(answers)
        self.refer(server, [(path[1:] + ".png", path) for path in answers])
        self.assertEqual(len(self.ingest("--max-attempts 1", status=1)), 4)
        self.assertEqual(self.names("web"), [])
        self.assertEqual(self.ingest(), {})
        expected = {"same.png": PICTURE, "changed.png": b"new", "confused.png": PICTURE, "untagged.png": PICTURE}
        self.assertEqual(self.downloads(), expected)
        resumed = server.requests["/same"][1].headers
        self.assertEqual((resumed["Range"], resumed["If-Range"]), (f"bytes={HALF}-", '"v1"'))
        self.assertIsNone(server.requests["/untagged"][1].headers["Range"])
        self.assertEqual(list((self.data / "staging").rglob(".*")), [])

    def test_the_page_of_a_redirection_to_nowhere_does_not_replace_half_a_download(self):
        server = self.serve({"/1": [FIRST_HALF, answer(302, b"Moved"), SECOND_HALF]})
        self.refer(server, [("a.png", "/1")])
        for _ in range(2):
            self.ingest("--max-attempts 1", status=1)
        self.ingest()
        self.assertEqual(server.requests["/1"][2].headers["Range"], f"bytes={HALF}-")
        self.assertEqual(self.downloads(), {"a.png": PICTURE})

    def test_a_stopped_ingest_keeps_its_files(self):
        release = threading.Event()
        self.addCleanup(release.set)
        for stop in [signal.SIGKILL, signal.SIGINT]:
            server = self.serve({"/1": [WHOLE], "/2": [after(release.wait, WHOLE), WHOLE]})
            self.refer(server, [(f"{stop.name}-1.png", "/1"), (f"{stop.name}-2.png", "/2")])
            words = "data-staging create-batch-of-images -b web -ds references-file -r references.jsonl"
            process = self.start(*words.split(), "--parallel-downloads=1")
            self.wait_until(lambda server=server: server.requests["/2"])
            process.send_signal(stop)
            self.assertEqual(process.wait(60), 4 if stop == signal.SIGINT else -stop)
            self.assertEqual(self.ingest(), {})
            self.assertEqual(len(server.requests["/1"]), 1)
        self.assertEqual(list(self.downloads().values()), [PICTURE] * 4)

    def test_size_limit_holds_with_and_without_a_declared_length(self):
        larger = PICTURE + b"!"
        answers = {"/fits": [WHOLE], "/declared": [answer(200, larger)], "/undeclared": [answer(200, larger, {})]}
        self.refer(self.serve(answers), [(path[1:] + ".png", path) for path in answers])
        failed = self.ingest(f"--max-file-size {len(PICTURE)}", status=1)
        self.assertEqual(failed, dict.fromkeys(["declared.png", "undeclared.png"], "file-size-limit-exceeded"))
        self.assertEqual([path.name for path in (self.data / "staging").glob("*/files/*")], ["fits.png"])

    def test_bad_references_fail_alone_and_write_nothing(self):
        local = (self.folder / "photos/a.png").as_uri()
        server = self.serve({"/1": [WHOLE], "/local": [answer(302, b"", {"Location": local})]})
        names = [
            "../out.png",
            "x/../../out.png",
            str(self.folder / "out.png"),
            "..",
            "",
            "a\0.png",
            "..\\a.png",
            "n" * 300,
        ]
        others = [
            ("ok.png", "/1"),
            ("ok.png", "/1"),
            ("ok.png", "/2"),
            ("file.png", local),
            ("led.png", "/local"),
            ("clip.mp4", "/1"),
            ("a.png", "/1"),
        ]
        self.refer(server, [(name, "/1") for name in names] + others)
        self.stage("web")
        expected = dict.fromkeys(names, "unsafe-name-detected") | {
            "ok.png": "duplicate-name",
            "a.png": "duplicate-name",
            "file.png": "unsafe-url-detected",
            "led.png": "download-failed",
            "clip.mp4": "wrong-content-type",
        }
        self.assertEqual(self.ingest(status=1), expected)
        self.assertEqual(len(server.requests["/1"]), 1)
        self.assertEqual(sorted(path.name for path in self.folder.rglob("*.png")), ["a.png", "b.png", "ok.png"])

    def test_a_list_may_be_saved_by_windows(self):
        server = self.serve({"/1": [WHOLE]})
        text = (
            "\ufeff\r\n" + json.dumps({"name": "사진.png", "url": server.url + "/1"}, ensure_ascii=False) + "\r\n\r\n"
        )
        for encoding in ("utf-8", "utf-16-le"):
            (self.folder / "references.jsonl").write_bytes(text.encode(encoding))
            self.staging(f"create-batch-of-images -b {encoding} -ds references-file -r references.jsonl")
            self.assertEqual(self.names(encoding), ["사진.png"])

    def test_a_malformed_list_is_refused_whole(self):
        server = self.serve({"/1": [WHOLE]})
        good = json.dumps({"name": "a.png", "url": server.url + "/1"})
        create = "create-batch-of-images -b web -ds references-file -r"
        for text, reason in [
            ("\n", "no file"),
            (good + '\n{"name": 1}', "Line 2"),
            (good + "\n\n{", "Line 3, column 2,"),
        ]:
            (self.folder / "references.jsonl").write_text(text)
            self.assertIn(reason, self.staging(create, "references.jsonl", status=1))
        self.assertIn("https://", self.staging(create, server.url + "/list", status=1))
        self.assertEqual((self.batches(), dict(server.requests)), ([], {}))

    def test_certificates_are_verified(self):
        right, misnamed = self.certificate("IP:127.0.0.1"), self.certificate("DNS:elsewhere.test")
        plain = self.serve({"/1": [WHOLE]})
        secure = self.serve({"/1": [WHOLE], "/down": [answer(302, b"", {"Location": plain.url + "/1"})]}, right)
        impostor = self.serve({"/1": [WHOLE]}, misnamed)
        self.refer(secure, [("a.png", "/1"), ("downgraded.png", "/down")])
        secure.answers["/list"] = [answer(200, (self.folder / "references.jsonl").read_bytes())]
        self.assertEqual(len(self.ingest(status=1)), 2)
        self.assertEqual(dict(secure.requests), {})

        self.set_environment(SSL_CERT_FILE=str(right))
        self.assertEqual(list(self.ingest(f"-r {secure.url}/list", status=1)), ["downgraded.png"])
        self.set_environment(SSL_CERT_FILE=str(misnamed))
        self.refer(impostor, [("b.png", "/1")])
        self.assertEqual(list(self.ingest(status=1)), ["b.png"])
        self.assertEqual((self.names("web"), dict(plain.requests), dict(impostor.requests)), (["a.png"], {}, {}))


class WebhooksTest(NetworkTest):
    def delivered(self, server):
        self.wait_until(lambda: not self.sql("SELECT id FROM notifications"))
        return [json.loads(request.body) for request in server.requests["/hook"]]

    def test_a_job_is_told_of_until_the_server_accepts(self):
        server = self.serve({"/hook": [answer(500), answer(204)]})
        self.set_environment(FRAMEMILL_WORKSPACE_ID="farm")
        self.stage()
        self.process(f"-j one --notifications-url {server.url}/hook --wait")
        events = self.delivered(server)
        event = {
            "type": "roboflow-batch-job-notification-v1",
            "event_id": str(uuid.UUID(events[0]["event_id"])),
            "job_id": "one",
            "job_state": "success",
        }
        self.assertEqual(events, [event | {"delivery_attempt": 1}, event | {"delivery_attempt": 2}])
        self.assertEqual(server.requests["/hook"][0].headers["Authorization"], "Bearer rf_farm")
        self.assertIn("status 500", self.processing("fetch-logs -j one --log-severity warning"))

    def test_aborting_is_an_end_and_pausing_is_not(self):
        server = self.serve({"/hook": [answer()]})
        self.stage()
        with self.queue_held():
            self.process(f"-j one --notifications-url {server.url}/hook")
            self.processing("pause-job -j one")
            self.assertEqual(self.delivered(server), [])
            self.processing("abort-job -j one")
            self.assertEqual([event["job_state"] for event in self.delivered(server)], ["fail"])

    def test_jobs_go_on_while_the_server_is_silent(self):
        release = threading.Event()
        self.addCleanup(release.set)
        server = self.serve({"/hook": [after(release.wait, answer())]})
        (self.folder / "photos/b.png").write_bytes(b"")
        self.stage()
        self.process(f"-j one --max-image-failure-rate 0 --notifications-url {server.url}/hook --wait", status=1)
        self.wait_until(lambda: server.requests["/hook"])
        self.processing("restart-job -j one --max-image-failure-rate 1 --wait", status=3)
        self.assertEqual(len(self.sql("SELECT id FROM notifications")), 2)
        release.set()
        states = {event["event_id"]: event["job_state"] for event in self.delivered(server)}
        self.assertEqual(sorted(states.values()), ["fail", "success"])

    def test_what_a_reboot_left_is_delivered_by_the_next_command_or_given_up(self):
        server = self.serve({"/hook": [answer(500)]})
        self.stage()
        self.sql(f"""INSERT INTO notifications VALUES (1, '', '{server.url}/hook', 'local', '{{"a":1}}', 35, 0)""")
        self.batches()
        self.assertEqual(self.delivered(server), [{"a": 1, "delivery_attempt": 36}])

    def test_an_ingest_tells_of_both_categories(self):
        server = self.serve({"/hook": [answer()], "/1": [WHOLE]})
        self.refer(server, [("a.png", "/1"), ("b.png", "/2")])
        categories = "--notification-category ingest-status --notification-category files-status"
        self.ingest(f"-i mine --notifications-url {server.url}/hook {categories}", status=1)
        ingest, files = self.delivered(server)
        self.assertNotEqual(ingest.pop("event_id"), files.pop("event_id"))
        status = ingest.pop("notification")
        self.assertEqual(
            (status["type"], status["success"], status["error_details"]["type"]),
            ("ingest-status-notification-v1", False, "download-failed"),
        )
        failure = {"type": "download-failed", "file_name": "b.png", "reason": "The server answered with status 404."}
        self.assertEqual(
            files.pop("notification"),
            {
                "type": "ingest-files-status-notification-v1",
                "success": False,
                "ingested_files": ["a.png"],
                "failed_files": [failure],
                "content_truncated": False,
            },
        )
        envelope = {
            "type": "roboflow-data-staging-notification-v1",
            "ingest_id": "mine",
            "batch_id": "web",
            "shard_id": None,
            "delivery_attempt": 1,
        }
        self.assertEqual([ingest, files], [envelope, envelope])


if __name__ == "__main__":
    unittest.main()
