"""SystemDS's plans and measurements, in the lines of a Python program.

In a notebook: `%load_ext explain_plan`, then `%%explain` or `explain_plan.show(node)`.
"""

from .notebook import Picture, load_ipython_extension, show

__all__ = ["Picture", "load_ipython_extension", "show"]
