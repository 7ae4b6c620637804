"""The routes: one module for each page, with the requests that it sends."""
