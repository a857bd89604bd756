"""The connection to Temporal, and the attributes by which operators search it."""

import asyncio

from temporalio.api.enums.v1 import IndexedValueType
from temporalio.api.operatorservice.v1 import AddSearchAttributesRequest
from temporalio.client import Client, TLSConfig
from temporalio.common import SearchAttributeKey
from temporalio.service import RPCError, RPCStatusCode

from croupier.settings import Settings, SettingsError

GAME = SearchAttributeKey.for_keyword("Game")
GROUP = SearchAttributeKey.for_keyword("GroupId")  # GROUP is a word of the query language.
ASSET = SearchAttributeKey.for_keyword("Asset")
STAGE = SearchAttributeKey.for_keyword("Stage")
PLAYER = SearchAttributeKey.for_keyword_list("Player")
ATTRIBUTES = {
    key.name: IndexedValueType.ValueType(key.indexed_value_type)
    for key in (GAME, GROUP, ASSET, STAGE, PLAYER)
}

TURNED_AWAY = (RPCStatusCode.UNAUTHENTICATED, RPCStatusCode.PERMISSION_DENIED)
# The server is busy, or another worker is registering the same attributes.
PASSING = (
    RPCStatusCode.UNAVAILABLE,
    RPCStatusCode.DEADLINE_EXCEEDED,
    RPCStatusCode.RESOURCE_EXHAUSTED,
    RPCStatusCode.ALREADY_EXISTS,
)


async def connect_temporal(settings: Settings) -> Client:
    """Raises `RuntimeError` while the server cannot be reached."""
    if settings.temporal_address is None:
        raise SettingsError("CROUPIER_TEMPORAL_ADDRESS: not set")
    api_key = settings.temporal_api_key
    return await Client.connect(
        settings.temporal_address,
        namespace=settings.temporal_namespace,
        api_key=api_key.get_secret_value() if api_key else None,
        tls=_tls(settings),
    )


def _tls(settings: Settings) -> TLSConfig | bool:
    authority, certificate = settings.temporal_tls_ca, settings.temporal_tls_cert
    key = settings.temporal_tls_key
    if not (authority or certificate):
        return settings.temporal_tls or settings.temporal_api_key is not None
    return TLSConfig(
        server_root_ca_cert=authority.encode() if authority else None,
        client_cert=certificate.encode() if certificate else None,
        client_private_key=key.get_secret_value().encode() if key else None,
    )


async def register_attributes(client: Client) -> None:
    """Returns once Temporal takes them, since it starts no workflow with one that it lacks."""
    request = AddSearchAttributesRequest(namespace=client.namespace, search_attributes=ATTRIBUTES)
    while not await has_attributes(client):
        try:
            await client.operator_service.add_search_attributes(request)
        except RPCError as error:
            if error.status in PASSING:
                raise
            raise SettingsError(
                "CROUPIER_TEMPORAL_NAMESPACE: give it the search attributes Game, GroupId, Asset "
                f"and Stage (Keyword) and Player (KeywordList). Temporal said: {error.message}"
            ) from None
        await asyncio.sleep(0.1)


async def has_attributes(client: Client) -> bool:
    """Asks by a search, because a hosted Temporal does not let a worker list them."""
    try:
        await client.count_workflows(" AND ".join(f"{name} = ''" for name in ATTRIBUTES))
    except RPCError as error:
        if error.status is RPCStatusCode.INVALID_ARGUMENT:
            return False
        if error.status is RPCStatusCode.NOT_FOUND:
            raise SettingsError("CROUPIER_TEMPORAL_NAMESPACE: no such namespace") from None
        if error.status in TURNED_AWAY:
            raise SettingsError("CROUPIER_TEMPORAL_API_KEY: Temporal does not let us in") from None
        raise
    return True
