import pytest

from cardtable.net.client.invitation import link, ssh_command
from cardtable.net.host.public_url import PublicUrls


@pytest.mark.parametrize(
    ("texts", "urls"),
    [
        (["Club.Example."], PublicUrls("club.example")),
        (["2001:db8::1"], PublicUrls("2001:db8::1")),
        (
            ["https://café.example/jeux"],
            PublicUrls("xn--caf-dma.example", "https://xn--caf-dma.example/jeux/"),
        ),
        (["ssh://play@a:2200", "http://b:8000/"], PublicUrls("a", "http://b:8000/", "ssh://a:2200")),
    ],
)
def test_a_public_address(texts, urls):
    assert PublicUrls.read(texts) == urls


@pytest.mark.parametrize(
    "text",
    [
        "",
        "a b",
        "club:7448",
        "https://",
        "https://a:b@club",
        "https://club/?x",
        "http://club:99999",
        "a" * 60 + "." + "b" * 60,
    ],
)
def test_what_is_none(text):
    with pytest.raises(ValueError, match=r"expected a name|characters at most"):
        PublicUrls.read([text])


def test_an_invitation_leads_to_the_table():
    assert ssh_command("ssh://club:22", "KOBA") == "ssh -t play@club KOBA"
    assert ssh_command("ssh://[::1]:2222") == "ssh -p 2222 play@::1"
    assert link("https://club/cards/", "KOBA") == "https://club/cards/#KOBA"


@pytest.mark.parametrize("rest", ["club; ls", "-oProxyCommand=x", "club\n", "club/\x1b[2J/", "$(id)"])
def test_a_strangers_host_gets_nothing_else_into_an_invitation(rest):
    assert ssh_command(f"ssh://{rest}", "KOBA") == link(f"https://{rest}/", "KOBA") == ""
