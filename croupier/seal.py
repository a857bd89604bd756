"""Keeps seeds unreadable to anyone who has only the database or a backup of it."""

from cryptography.fernet import Fernet, InvalidToken

from croupier.settings import Settings, SettingsError


class Seal:
    def __init__(self, settings: Settings) -> None:
        if settings.seal_key is None:
            raise SettingsError("CROUPIER_SEAL_KEY: not set")
        self._fernet = Fernet(settings.seal_key.get_secret_value())

    def close(self, secret: bytes) -> bytes:
        return self._fernet.encrypt(secret)

    def open(self, sealed: bytes) -> bytes:
        try:
            return self._fernet.decrypt(sealed)
        except InvalidToken:
            raise SettingsError(
                "CROUPIER_SEAL_KEY: not the key under which this database's seeds were sealed"
            ) from None
