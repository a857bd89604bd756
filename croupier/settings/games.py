"""The games' durations, fees and play money."""

from pydantic import BaseModel


class GameSettings(BaseModel):
    pass
