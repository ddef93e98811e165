"""`scorekeeper serve`."""

import errno
import gc
import io
import logging
import signal
import socket
import sys
from pathlib import Path
from typing import Any

import click
import segno
from flask import Flask
from waitress.channel import HTTPChannel
from waitress.server import create_server

from scorekeeper.cli.options import data_dir_option, opened_app, plain_failures
from scorekeeper.files.read import MAX_BYTES
from scorekeeper.store import settings as stored
from scorekeeper.store.news import newsroom
from scorekeeper.web import Settings
from scorekeeper.web.addresses import is_local, served_at

_THREADS_FOR_REQUESTS = 30  # Besides one for each event stream.
_OPEN_FILES = 8192
_MOST_CONNECTIONS = 500 if sys.platform == "win32" else 900  # Below the limits on open sockets.


class _PatientChannel(HTTPChannel):
    """Waitress's loop would spin through every connection while another thread sends on one."""

    def writable(self) -> bool:
        if not self.total_outbufs_len:
            return self.will_close or self.close_when_flushed
        with self.outbuf_lock:
            return super().writable()


@click.command()
@click.option("--host", help="The address to listen on. By default, the whole home network.")
@click.option("--port", type=click.IntRange(1, 65535), help=f"By default, {Settings.port}.")
@data_dir_option
@plain_failures()
def serve(host: str | None, port: int | None, data_dir: Path | None) -> None:
    """Run the app."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    _allow_many_sockets()
    settings = Settings.from_environment(host=host, port=port, data_dir=data_dir)
    with _listen(settings) as listener, opened_app(settings, background=True) as app:
        with app.app_context():
            room = newsroom()
            stored.remember("listening", f"{settings.host} {settings.port}")
        server = _server(app, listener, settings)

        def stop(*_: object) -> None:
            room.close()  # Waitress waits for its threads, so the streams must end first.
            raise SystemExit(0)

        for stop_signal in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop_signal, stop)
        _announce(settings)
        gc.set_threshold(20_000)  # A search for garbage stops every request, so it is made rare.
        server.run()


def _allow_many_sockets() -> None:
    """macOS starts a process with 256, which a hundred followers would use up."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(_OPEN_FILES, hard)
        if 0 <= soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def _listen(settings: Settings) -> socket.socket:
    """Comes first, so that a second server stops before it can touch the first one's database."""
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    both = settings.host == "::" and socket.has_dualstack_ipv6()
    try:
        return socket.create_server(
            (settings.host, settings.port), family=family, dualstack_ipv6=both
        )
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            message = f"Port {settings.port} is in use. Stop what uses it, or choose --port."
        else:
            message = f"Cannot listen on {settings.host}, port {settings.port}: {error}"
        raise click.ClickException(message) from error


def _server(app: Flask, listener: socket.socket, settings: Settings) -> Any:
    proxy: dict[str, Any] = {}
    if settings.trusted_proxy:
        forwarded = {"x-forwarded-for", "x-forwarded-proto", "x-forwarded-host"}
        proxy = {"trusted_proxy": settings.trusted_proxy, "trusted_proxy_headers": forwarded}
    server: Any = create_server(
        app,
        sockets=[listener],
        threads=settings.max_streams + _THREADS_FOR_REQUESTS,
        connection_limit=max(_MOST_CONNECTIONS, 2 * settings.max_streams),
        asyncore_use_poll=True,
        channel_request_lookahead=1,  # Lets a stream notice that its follower has gone.
        max_request_body_size=2 * max(MAX_BYTES, settings.max_request_bytes),
        ident="Scorekeeper",
        **proxy,
    )
    server.channel_class = _PatientChannel
    return server


def _announce(settings: Settings) -> None:
    address = served_at(settings)
    click.echo(f"\nScorekeeper is running at {address}\n")
    if is_local(address):
        click.echo("Only this computer can reach it.")
    else:
        code = io.StringIO()
        # Half blocks are compact, but not every terminal's encoding has them.
        compact = "utf" in (sys.stdout.encoding or "").lower()
        segno.make_qr(address).terminal(code, border=2, compact=compact)
        click.echo(code.getvalue(), color=True)
        click.echo("Scan the code with a phone on the same network.")
    if not settings.database_url:
        click.echo(f"Games are kept in {settings.data_dir}")
    click.echo("Press Ctrl-C to stop.")
