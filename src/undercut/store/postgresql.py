"""How connections to PostgreSQL are set up and used.

Nothing is prepared or set beyond one transaction, because a pooler may run the next elsewhere.
"""

import socket
import time
from contextlib import suppress
from typing import TYPE_CHECKING, Any, cast

from sqlalchemy import URL, Connection, Engine, create_engine, event
from sqlalchemy.engine import ExceptionContext

from undercut.store.errors import StoreError

if TYPE_CHECKING:
    import psycopg

# Once evaluated, this transaction's commit waits for the disk. Every other level already does.
DURABLE = (
    "CASE current_setting('synchronous_commit')"
    " WHEN 'off' THEN set_config('synchronous_commit', 'on', true) END"
)

# They free the locks of a node that has frozen in mid-transaction.
_TIMEOUTS = {"idle_in_transaction_session_timeout": "5s", "statement_timeout": "30s"}
_CONNECTION_DEFAULTS = {"connect_timeout": 3, "tcp_user_timeout": 10_000, "keepalives_idle": 5}
_PING_AFTER_IDLE = 1.0
_MIGRATION_LOCK, _QUEUE_LOCK = 0x67696E, 0x67696F
_READ_ONLY_TRANSACTION = "25006"


def new_engine(url: URL) -> Engine:
    try:
        from psycopg.pq import Conninfo
    except ImportError:
        raise StoreError('PostgreSQL needs the cluster extra: pip install ".[cluster]"') from None

    from_environment = [each for each in Conninfo.get_defaults() if each.val != each.compiled]
    given = {*url.query, *(option.keyword.decode() for option in from_environment)}
    defaults: dict[str, object] = dict(_CONNECTION_DEFAULTS)
    if "," in ",".join(url.normalized_query.get("host", [url.host or ""])):
        # After a failover, the first host to answer may be a standby.
        defaults["target_session_attrs"] = "read-write"
    arguments = {name: value for name, value in defaults.items() if name not in given}
    arguments |= {"prepare_threshold": None, "client_encoding": "utf8"}
    engine = create_engine(url, connect_args=arguments, hide_parameters=True, pool_use_lifo=True)
    event.listen(engine, "handle_error", _disconnect_if_read_only)
    return engine


def require_utf8(connection: Connection) -> None:
    encoding = connection.exec_driver_sql("SHOW server_encoding").scalar()
    if encoding != "UTF8":
        raise StoreError(
            f"The database's encoding is {encoding}, and Undercut needs UTF-8."
            " Create one with: createdb --encoding=UTF8 --locale=C --template=template0 NAME"
        )


def lock_for_migration(connection: Connection) -> None:
    for timeout in _TIMEOUTS:
        connection.exec_driver_sql(f"SET LOCAL {timeout} = 0")
    connection.exec_driver_sql(f"SELECT {DURABLE}, pg_advisory_xact_lock({_MIGRATION_LOCK})")


def try_queue_lock(connection: Connection) -> bool:
    """Never waits, since a node's moves are written behind this."""
    locking = f"SELECT pg_try_advisory_xact_lock({_QUEUE_LOCK})"
    return bool(connection.exec_driver_sql(locking).scalar())


def begin_write(connection: Connection) -> None:
    if "settings" not in connection.info:
        connection.info["settings"] = _settings_statement(connection)
    connection.exec_driver_sql(connection.info["settings"])


def is_stale(connection: Connection, writing: bool) -> bool:
    """Whether a connection from the pool should be replaced. One in steady use costs no trip."""
    driver = cast("psycopg.Connection[Any]", connection.connection.dbapi_connection)
    now = time.monotonic()
    idle = now - connection.info.get("used", now)
    connection.info["used"] = now
    try:
        # Neither call waits. The first takes a server's farewell, and the second meets the end.
        driver.pgconn.consume_input()
        driver.pgconn.consume_input()
        if idle > _PING_AFTER_IDLE:
            # A firewall can forget a connection and tell neither end.
            connection.dialect.do_ping(cast(Any, driver))
    except connection.dialect.loaded_dbapi.Error:
        return True
    # A session that began read-only stays so after its database is made writable.
    return writing and b"on" in (
        driver.pgconn.parameter_status(b"default_transaction_read_only"),
        driver.pgconn.parameter_status(b"in_hot_standby"),
    )


def interrupt(driver: object) -> None:
    """From another thread, ends the statement that is running, and the connection with it."""
    import psycopg

    running = cast("psycopg.Connection[Any]", driver)
    with suppress(psycopg.Error):
        running.cancel_safe(timeout=1)
    # A frozen server answers neither the statement nor the request to cancel it.
    with (
        suppress(psycopg.Error, OSError),
        socket.fromfd(running.fileno(), socket.AF_INET, socket.SOCK_STREAM) as line,
    ):
        # Had it closed meanwhile, its descriptor could be another socket's by now.
        if not running.closed:
            line.shutdown(socket.SHUT_RDWR)


def _settings_statement(connection: Connection) -> str:
    """A timeout chosen for this database, role or connection stands, as does a shorter one."""
    chosen = connection.exec_driver_sql(
        "SELECT name FROM pg_settings"
        " WHERE source IN ('database', 'user', 'database user', 'client')"
    )
    left_to_us = _TIMEOUTS.keys() - set(chosen.scalars())
    limits = [
        f"CASE WHEN current_setting('{name}')::interval NOT BETWEEN '1ms' AND '{_TIMEOUTS[name]}'"
        f" THEN set_config('{name}', '{_TIMEOUTS[name]}', true) END"
        for name in left_to_us
    ]
    return f"SELECT {', '.join([DURABLE, *limits])}"


def _disconnect_if_read_only(context: ExceptionContext) -> None:
    # Poolers, and servers before version 14, don't announce that a session is read-only.
    if getattr(context.original_exception, "sqlstate", None) == _READ_ONLY_TRANSACTION:
        context.is_disconnect = True
