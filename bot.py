"""The bot process: takes updates from Telegram and answers presses. It needs only Postgres."""

from croupier.chat.startup import open_services
from croupier.chat.updates import receive_updates
from croupier.monitor import monitoring
from croupier.service import run_service
from croupier.settings import Settings


async def serve(settings: Settings) -> None:
    async with (
        open_services(settings) as services,
        monitoring(services.database, settings.metrics_host, settings.bot_metrics_port) as monitor,
    ):
        await receive_updates(services, monitor.ready)


if __name__ == "__main__":
    run_service(serve)
