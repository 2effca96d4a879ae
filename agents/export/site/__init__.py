"""The browser table as static files over a kit. `static/host/` answers the page's requests in place of the server."""
