"""Jupyter's server finds the extension, and its line to a kernel then holds nothing back."""

from types import SimpleNamespace
from unittest.mock import Mock

from jupyter_core.paths import jupyter_config_path
from jupyter_server.extension.config import ExtensionConfigManager
from jupyter_server.extension.manager import ExtensionPackage

NAME = "visualizer.widgets.server_extension"


def test_installing_enables_it():
    assert ExtensionConfigManager(read_config_path=jupyter_config_path()).enabled(NAME)


def test_the_configured_connection_still_connects_and_has_no_delay():
    class Configured:
        websocket_handler = Mock()

        def connect(self):
            return "connected"

    settings = {"kernel_websocket_connection_class": Configured}
    ExtensionPackage(name=NAME, enabled=True).load_all_points(
        SimpleNamespace(web_app=SimpleNamespace(settings=settings))
    )
    assert settings["kernel_websocket_connection_class"]().connect() == "connected"
    Configured.websocket_handler.set_nodelay.assert_called_once_with(True)
