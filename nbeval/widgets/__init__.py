"""The notebook host: one anywidget class that shows any view."""
