"""The bot process: takes updates from Telegram and answers presses. It needs only Postgres."""

import structlog

from croupier.chat.polling import receive_updates
from croupier.chat.startup import open_services
from croupier.service import run_service
from croupier.settings import Settings

log = structlog.get_logger()


async def serve(settings: Settings) -> None:
    async with open_services(settings) as services:
        await receive_updates(services, on_ready=lambda: log.info("ready"))


if __name__ == "__main__":
    run_service(serve)
