"""What each viewer may know and say. `view.View` decides, with the help of the rest."""
