"""One module per area, each with a `blueprint`, and perhaps a `MENU` and `GENERATED` assets.

All are imported at start-up, so import numpy, scipy, numba and plotly inside the views.
"""
