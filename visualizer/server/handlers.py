"""The pages and their assets."""

import gzip
import json
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlencode

from jupyter_server.auth.decorator import allow_unauthenticated
from jupyter_server.base.handlers import JupyterHandler
from tornado import template, web
from voila.configuration import VoilaConfiguration
from voila.utils import get_page_config

from scenes.language.words import Words
from visualizer.server.assets import Asset, assets, edition
from visualizer.server.pool import Pool
from visualizer.server.process import KernelError

_PAGE = template.Template(Path(__file__).with_name("page.html").read_text(encoding="utf-8"))
_WIDGETS = VoilaConfiguration(
    extension_allowlist=[
        "anywidget",
        "@jupyter-widgets/jupyterlab-manager",
        "@voila-dashboards/widgets-manager7",
        "@voila-dashboards/widgets-manager8",
    ]
)
#: Voila always loads a MathJax, and ours is MathML. This one accepts every call and does nothing.
_NO_MATHJAX = "data:text/javascript,MathJax=new Proxy(()=>{},{get:()=>MathJax})//"
_WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


class Handler(JupyterHandler):
    @property
    def pool(self) -> Pool:
        return self.settings["langkah_pool"]

    def set_default_headers(self) -> None:
        super().set_default_headers()
        self.set_header("Referrer-Policy", "no-referrer")
        self.set_header("Cache-Control", "no-store")

    def get_login_url(self) -> str:
        if "login_url" not in self.settings:
            raise web.HTTPError(403)
        return super().get_login_url()

    def write_error(self, status_code: int, **_: Any) -> None:
        key = {403: "refused", 404: "not_found"}.get(status_code, "failed")
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        self.finish("\n\n".join(Words(lang)(f"page-server:{key}") for lang in ("en", "id")))

    def send(self, asset: Asset) -> None:
        self.set_header("Content-Type", asset.kind)
        self.set_header("Vary", "Accept-Encoding")
        if "gzip" in self.request.headers.get("Accept-Encoding", ""):
            self.set_header("Content-Encoding", "gzip")
            self.finish(asset.gzipped)
        else:
            self.finish(gzip.decompress(asset.gzipped))


class Assets(Handler):
    @web.authenticated
    def get(self, name: str) -> None:
        if name not in assets():
            raise web.HTTPError(404)
        self.set_header("Cache-Control", "private, max-age=31536000, immutable")
        self.send(assets()[name])


class Nothing(Handler):
    @allow_unauthenticated
    def get(self) -> None:
        raise web.HTTPError(404)


class LivePage(Handler):
    """Paints the first picture at once. Voila's scripts then bring the sliders."""

    @property
    def link(self) -> str:
        return urlencode([pair for pair in parse_qsl(self.request.query) if pair[0] != "token"])

    @web.authenticated
    async def get(self) -> None:
        await self.live()

    async def live(self) -> None:
        try:
            seat, opened = await self.pool.open(self.current_user, self.link)
        except (KernelError, TimeoutError) as error:
            self.log.error("A page could not be opened: %s", error)
            raise web.HTTPError(503) from error
        assert seat.kernel
        voila = get_page_config(self.base_url, {"mathjax_url": _NO_MATHJAX}, self.log, _WIDGETS)
        self.xsrf_token  # noqa: B018  (sets the cookie without which Voila cannot say goodbye)
        self.page(
            opened["lang"],
            {"first": opened["first"], "kernel": seat.kernel.id},
            model=opened["model"],
            output={"data": {_WIDGET_VIEW: {"model_id": opened["model"], "version_major": 2}}, "metadata": {}},
            voila=voila | {"kernelId": seat.kernel.id},
        )

    def page(self, lang: str, visit: dict[str, Any], model: str | None = None, **more: Any) -> None:
        """`visit` is for `served.js`."""
        self.finish(
            _PAGE.generate(
                lang=lang,
                assets=f"{self.base_url}langkah/assets/{edition()}/",
                visit=visit | {"base": self.base_url},
                embed=lambda value: json.dumps(value).replace("<", r"\u003c"),
                model=model,
                **more,
            )
        )


class Goodbye(Handler):
    """Voila's script calls this as its page closes."""

    @web.authenticated
    def post(self, kernel_id: str) -> None:
        if seat := self.pool.seat_of(self.current_user, kernel_id):
            self.pool.release(seat)
        self.set_status(204)
