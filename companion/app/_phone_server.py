"""The https port that a phone sends its pictures to. Until one is wanted, none of it is loaded."""

import ssl
import threading
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from companion import _subprocess
from companion.app.network import hosts_served, local_name
from companion.errors import IllegalError, StorageError
from companion.hub import Hub
from companion.storage.folder import DataFolder

if TYPE_CHECKING:
    from companion.app._https import HttpsServer

PORTS_TRIED = 10


class PhoneServer:
    """Takes the first free port above the table's, where a phone finds it after a restart."""

    def __init__(self, hub: Hub, bound: str, table_port: int) -> None:
        self.port: int | None = None
        self._hub, self._bound = hub, bound
        self._ports = range(table_port + 1, min(table_port + 1 + PORTS_TRIED, 65536))
        self._server: HttpsServer | None = None

    def start(self) -> None:
        if self._server:
            return
        from companion.app._https import HttpsServer
        from web._phone import create_phone_app

        file = certificate(self._hub.folder, [local_name(), *hosts_served(self._bound)])
        app = create_phone_app(self._hub)
        for port in self._ports:
            server = HttpsServer(self._bound, port, app, file)
            with suppress(OSError):
                server.prepare()
                threading.Thread(target=server.serve, name="https", daemon=True).start()
                self._server, self.port = server, port
                return
        raise IllegalError(
            f"A phone needs one of the {PORTS_TRIED} ports above the table's, and none is free."
            " Choose another --port."
        )

    def close(self) -> None:
        if self._server:
            self._server.stop()
        self._server = self.port = None


def certificate(folder: DataFolder, hosts: list[str]) -> Path:
    """It is kept, so that each phone is warned only once. A damaged one is made again."""
    file = folder.certificate
    with suppress(OSError):
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(file, password="")
        return file
    try:
        made = _subprocess.call("companion.app._certificate:self_signed", hosts)  # it takes 8 MB
    except Exception as error:  # the library raises kinds of its own
        raise StorageError(f"The certificate for a phone could not be made ({error}).") from None
    folder.write(file, made, is_damaged=True)
    return file
