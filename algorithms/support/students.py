"""A student's function may stand in for one of ours. No short cut goes round it."""


def is_ours(function: object) -> bool:
    return str(getattr(function, "__module__", "")).startswith("algorithms.")
