from .privacy.pictures import drawn as drawn  # Goes once every pane has moved.
