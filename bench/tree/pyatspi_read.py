"""Reads an app's tree node by node. Usage: pyatspi_read.py <pid> <all|showing>. Prints {"ms", "nodes"}."""
import json
import sys
import time

import pyatspi

pid, scope = int(sys.argv[1]), sys.argv[2]


def read(node, top=False):
    states = node.getState()
    if scope == "showing" and not top and not states.contains(pyatspi.STATE_SHOWING):
        return 0
    node.getRole(), node.name
    try:
        node.queryComponent().getExtents(pyatspi.DESKTOP_COORDS)
    except NotImplementedError:
        pass
    # A sheet claims billions of children, and a walk of them never ends.
    if node.childCount > 100_000:
        return 1
    return 1 + sum(read(child) for child in node if child is not None)


start = time.perf_counter()
app = next((app for app in pyatspi.Registry.getDesktop(0) if app and app.get_process_id() == pid), None)
nodes = 0 if app is None else read(app, True)
print(json.dumps({"ms": (time.perf_counter() - start) * 1000, "nodes": nodes}))
