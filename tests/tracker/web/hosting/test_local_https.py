import ssl
from ipaddress import ip_address

import pytest
from cryptography import x509
from cryptography.x509.verification import PolicyBuilder, Store, VerificationError

from simulation.errors import InputError
from tests.running import wait_until
from tracker.errors import StorageError
from tracker.web.hosting.certificates import Authority, write_certificate
from tracker.web.hosting.local_https import renewing, set_up_https

NAME, ADDRESS, LATER_ADDRESS = "study.local", "192.0.2.7", "192.0.2.8"


@pytest.fixture
def set_up(tmp_path):
    def run(name=NAME, address=ADDRESS, new_authority=False):
        return set_up_https(tmp_path / "r.db", name, [address], new_authority=new_authority)

    return run


def verify(authority, path, subject):
    verifier = PolicyBuilder().store(Store([authority.certificate])).build_server_verifier(subject)
    return verifier.verify(x509.load_pem_x509_certificate(path.read_bytes()), [])


def test_the_certificate_is_good_for_this_machines_name_and_address(set_up):
    https = set_up()
    assert https.hosts == [NAME, ADDRESS]
    for subject in (x509.DNSName(NAME), x509.IPAddress(ip_address(ADDRESS))):
        assert len(verify(https.authority, https.certificate, subject)) == 2


@pytest.mark.parametrize(
    "subject", [x509.DNSName("bank.test"), x509.IPAddress(ip_address(LATER_ADDRESS))]
)
def test_even_its_own_key_cannot_vouch_for_another_site(set_up, tmp_path, subject):
    class Misused(Authority):
        hosts = (str(subject.value),)

    authority = set_up().authority
    write_certificate(Misused(authority.certificate, authority.key), tmp_path / "forged.pem")
    with pytest.raises(VerificationError, match="name constraints"):
        verify(authority, tmp_path / "forged.pem", subject)


def test_the_authority_and_the_name_survive_a_change_of_address(set_up):
    first = set_up()
    later = set_up(name=None, address=LATER_ADDRESS)
    assert (later.hosts, later.uncovered) == ([NAME], [LATER_ADDRESS])
    assert verify(first.authority, later.certificate, x509.DNSName(NAME))


def test_another_name_needs_a_new_authority(set_up):
    first = set_up()
    with pytest.raises(InputError, match="--new-authority"):
        set_up("den.local")
    replaced = set_up("den.local", new_authority=True)
    assert replaced.authority.fingerprint != first.authority.fingerprint


def test_a_damaged_authority_is_never_replaced_silently(set_up, tmp_path):
    (tmp_path / "r-authority.pem").write_text("junk")
    with pytest.raises(StorageError, match="--new-authority"):
        set_up()


def test_a_running_server_gets_a_fresh_certificate(set_up):
    https, loaded = set_up(), []
    first = https.certificate.read_bytes()

    class Context(ssl.SSLContext):
        def load_cert_chain(self, path):
            super().load_cert_chain(path)
            loaded.append(path.read_bytes())

    with renewing(https, Context(ssl.PROTOCOL_TLS_SERVER), every_seconds=0.01):
        wait_until(lambda: loaded)
    assert loaded[0] != first
    assert verify(https.authority, https.certificate, x509.DNSName(NAME))
