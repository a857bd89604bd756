"""The chains that hold real money."""

from pydantic import BaseModel


class ChainSettings(BaseModel):
    pass
