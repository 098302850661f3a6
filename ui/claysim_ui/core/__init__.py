"""What every page is built on: the app's context, routes, the library thread and background work."""
