import pytest

from cardtable.net.host import HostError
from cardtable.net.host.addresses import listen, origin


@pytest.mark.parametrize(
    ("address", "counted_as"),
    [
        ("192.0.2.7", "192.0.2.7"),
        ("::ffff:192.0.2.7", "192.0.2.7"),
        ("::ffff:127.0.0.1", "127.0.0.1"),
        ("2001:db8:1:2:aaaa::1", "2001:db8:1:2::/64"),
        ("2001:DB8:1:2::/64", "2001:db8:1:2::/64"),
        ("fe80::1%eth0", "fe80::/64"),
        ("::1", "::1"),
    ],
)
def test_an_ipv6_household_is_one_address(address, counted_as):
    assert origin(address) == counted_as


def test_the_first_free_port_is_taken():
    with listen("127.0.0.1", [0], "--port") as busy:
        taken = busy.getsockname()[1]
        with listen("127.0.0.1", [taken, 0], "--port") as second:
            assert second.getsockname()[1] != taken
        with pytest.raises(HostError, match=f"port {taken}: it is in use; choose another with --port"):
            listen("127.0.0.1", [taken], "--port")
