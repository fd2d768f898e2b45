# A real package, so that a stray `tests` installed by a dependency cannot shadow this one.
