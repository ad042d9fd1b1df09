"""One file a lab. They sit apart from `nbeval.labs`, where each name belongs to the function."""
