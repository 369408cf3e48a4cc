"""The listening socket, and the address that phones can reach it by."""

import errno
import socket

import ifaddr

from companion.errors import CompanionError


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=256)
    except (OSError, TypeError) as error:
        reasons = {
            errno.EADDRINUSE: f"Port {port} is already in use; choose another with --port.",
            errno.EACCES: f"Port {port} needs root; choose one above 1023 with --port.",
        }
        other = f"Cannot listen on {host}: it is not an address of this computer."
        raise CompanionError(reasons.get(getattr(error, "errno", 0), other)) from None


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    if host in ("0.0.0.0", "::"):
        host = next(iter(local_addresses()), "127.0.0.1")
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def local_name() -> str:
    return f"{socket.gethostname().partition('.')[0]}.local"


def local_addresses() -> list[str]:
    """From the interfaces and not from a route, since a hotspot has no route to anywhere."""
    addresses = [
        (adapter.name.startswith(("docker", "br-", "veth", "virbr", "tun", "tailscale")), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip.ip.startswith(("127.", "169.254."))
    ]
    return [address for _, address in sorted(addresses, key=lambda found: found[0])]
