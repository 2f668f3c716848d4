"""HTTP routes, by the package of `site` that they call."""
