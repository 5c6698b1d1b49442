"""The studies behind results/. Each module has `study(lab)`, which gives a page and its findings."""
