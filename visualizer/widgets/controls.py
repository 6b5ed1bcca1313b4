"""The ipywidgets controls for a lesson's settings, made from their declarations."""

import math
from collections.abc import Callable
from typing import Any

import ipywidgets as ipw

from scenes.inputs import Dial
from scenes.language.words import Words
from scenes.settings import Choice, Integer, Number, Setting, Switch
from visualizer.widgets.session import Session

_MOST_FIRST = 4


def close(widget: ipw.Widget) -> None:
    """A widget stays in memory until it is closed, and so do its children, layout and style."""
    for part in (
        *getattr(widget, "children", ()),
        getattr(widget, "layout", None),
        getattr(widget, "style", None),
    ):
        if isinstance(part, ipw.Widget):
            close(part)
    widget.close()


class Control:
    """The widgets of one setting. `show` sets them without reporting back."""

    def __init__(self, setting: Setting, dial: Dial, say: Words, report: Callable[[str, Any], None]) -> None:
        self.setting, self._say, self._report = setting, say, report
        self._quiet = False
        self._slider: Any = None
        label = say.get(f"settings.{setting.name}", setting.name)
        common: dict[str, Any] = {"description": label, "_dom_classes": [f"lk-set-{setting.name}"]}
        if isinstance(setting, Switch):
            self._field = ipw.Checkbox(bool(dial.value), indent=False, **common)
        elif isinstance(setting, Choice):
            options = [(say.get(f"options.{setting.name}.{o}", o), o) for o in dial.options or setting.options]
            self._field = ipw.Dropdown(options=options, value=dial.value, **common)
        else:
            common["_dom_classes"].append("lk-value" if isinstance(setting, Number) else "lk-stacked")
            self._field = ipw.Text(
                self._text(dial.value), placeholder=say("page:automatic"), continuous_update=False, **common
            )
        self._field.observe(self._typed, "value")
        self.widgets: list[ipw.DOMWidget] = [self._field]
        if isinstance(setting, Number) and (span := _span(setting, dial)):
            kind = (
                ipw.FloatLogSlider
                if setting.log
                else ipw.IntSlider
                if isinstance(setting, Integer)
                else ipw.FloatSlider
            )
            value = span.pop("value")
            self._slider = kind(
                value=value,
                readout=False,
                description=label,
                _dom_classes=[f"lk-slide-{setting.name}"],
                **span,
            )
            self._slider.observe(self._slid, "value")
            self.widgets.append(self._slider)

    def show(self, dial: Dial) -> None:
        self._quiet = True
        try:
            typed = isinstance(self._field, ipw.Text)
            self._field.value = self._text(dial.value) if typed else dial.value
            if self._slider and dial.value != self._rounded(self._slider.value):
                assert isinstance(self.setting, Number)
                with self._slider.hold_trait_notifications():
                    for name, value in (_span(self.setting, dial) or {}).items():
                        setattr(self._slider, name, value)
        finally:
            self._quiet = False

    def _text(self, value: Any) -> str:
        if value is None:
            return ""
        if isinstance(self.setting, Number):
            text = str(value) if isinstance(self.setting, Integer) else f"{value:.6g}"
            return text.replace(".", ",") if self._say.lang == "id" else text
        return self.setting.write(value)

    def _rounded(self, value: float) -> float:
        value = float(f"{value:.2g}" if isinstance(self._slider, ipw.FloatLogSlider) else f"{value:.10g}")
        return round(value) if isinstance(self.setting, Integer) else value

    def _typed(self, change: dict[str, Any]) -> None:
        value = change["new"]
        if isinstance(self.setting, Number) and self._say.lang == "id" and "." not in value:
            value = value.replace(",", ".")
        if not self._quiet:
            self._report(self.setting.name, None if value == "" else value)

    def _slid(self, change: dict[str, Any]) -> None:
        if not self._quiet:
            self._report(self.setting.name, self._rounded(change["new"]))


def _span(setting: Number, dial: Dial) -> dict[str, Any] | None:
    """A slider's range, step and value; None for a number with no range to slide over."""
    low = setting.low if dial.low is None else dial.low
    high = setting.high if dial.high is None else dial.high
    if not 0 < high - low < 1e29:
        return None
    value = low if dial.value is None else dial.value
    low, high = min(low, value), max(high, value)
    if setting.log:
        return {
            "min": math.floor(50 * math.log10(low)) / 50,
            "max": math.log10(high),
            "step": 0.02,
            "value": value,
        }
    if isinstance(setting, Integer):
        return {"min": int(low), "max": int(high), "value": int(value)}
    step = 10.0 ** math.floor(math.log10((high - low) / 50))
    low = max(setting.low, round(math.floor(low / step) * step, 12 - math.floor(math.log10(step))))
    return {"min": low, "max": float(high), "step": step, "value": float(value)}


class Controls(ipw.VBox):
    """Three or four settings show at first. The rest are made only when they are unfolded."""

    def __init__(self, session: Session, report: Callable[[dict[str, Any]], None]) -> None:
        super().__init__(_dom_classes=["lk-side"])
        self._session, self._report = session, report
        self._controls: dict[tuple[Any, ...], Control] = {}
        self._unfolded = False
        self._more = ipw.Button(_dom_classes=["lk-more"])
        self._reset = ipw.Button(_dom_classes=["lk-reset"])
        self._more.on_click(self._unfold)
        self._reset.on_click(lambda _: report(dict.fromkeys(session.wanted.settings if session.wanted else ())))
        session.listeners.append(self.update)
        self.update()

    def close(self) -> None:
        """Also the controls that are not on show."""
        for widget in (self._more, self._reset) if self.comm else ():
            close(widget)
        super().close()

    def _unfold(self, _: object) -> None:
        self._unfolded = not self._unfolded
        self.update()

    def update(self) -> None:
        session, show = self._session, self._session.show
        if session.error and self._controls:
            return  # the controls keep the value that the message is about
        before, self._controls = self._controls, {}
        buttons = []
        if show:
            say, inputs = show.stage.say, show.run.inputs
            dials = {name: inputs.dials.get(name, Dial(value)) for name, value in inputs.values.items()}
            usable = [s for s in show.request.lesson.all_settings.values() if not dials[s.name].hidden]
            usable = [s for s in usable if s.name != "edits" or inputs.edits]
            first = [s for s in usable if s.first] or [s for s in usable if s in show.request.lesson.settings][
                :_MOST_FIRST
            ]
            for setting in first + [s for s in usable if s not in first and self._unfolded]:
                dial = dials[setting.name]
                key = (
                    show.request.lesson,
                    setting.name,
                    say.lang,
                    dial.options,
                    show.request.data,
                    inputs.example,
                    inputs.x,
                    inputs.y,
                )
                control = before.pop(key, None) or Control(
                    setting, dial, say, lambda name, value: self._report({name: value})
                )
                control.show(dial)
                self._controls[key] = control
            self._more.description = say("page:fewer" if self._unfolded else "page:more")
            self._reset.description = say("page:reset")
            buttons = [self._more, self._reset]
        self.children = [
            *(widget for control in self._controls.values() for widget in control.widgets),
            *buttons,
        ]
        for control in before.values():
            for widget in control.widgets:
                close(widget)
