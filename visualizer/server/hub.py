"""A Jupyter Server extension that adds the lessons at `langkah/` to a user's own server, as on JupyterHub."""

from jupyter_server.serverapp import ServerApp

from visualizer.server import handlers, sockets
from visualizer.server.pool import OwnFiles, Pool

_PAGES = 3  # that one user can have live at once


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: ServerApp) -> None:
    """Voila's own extension serves its scripts. No kernel is kept hot, since most users' would go unused."""
    pool = server.web_app.settings["langkah_pool"] = Pool(server.kernel_manager, _PAGES, OwnFiles(), preheat=False)
    server.io_loop.add_callback(pool.start)
    routes = [("langkah/", handlers.LivePage), *handlers.ROUTES, sockets.SEAT_ROUTE]
    server.web_app.add_handlers(".*", handlers.under(server.base_url, routes))
