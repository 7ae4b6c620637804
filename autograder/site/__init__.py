"""The course site: students hand in and hear back, and staff mark, each by a link of their own."""
