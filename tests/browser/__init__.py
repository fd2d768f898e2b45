# A package, so that Chromium is closed as soon as these tests end.
