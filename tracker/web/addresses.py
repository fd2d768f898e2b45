"""The addresses at which a phone can reach this machine."""

from ipaddress import IPv4Address

import ifaddr

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "virtualbox", "vmware", "hyper-v")


def lan_addresses() -> list[str]:
    """The likeliest first: a home network's, before those of containers and virtual machines."""
    found = []
    for adapter in ifaddr.get_adapters():
        virtual = adapter.nice_name.lower().startswith(_VIRTUAL)
        for ip in adapter.ips:
            address = IPv4Address(ip.ip) if isinstance(ip.ip, str) else None
            if address and not (address.is_loopback or address.is_link_local):
                at_home = str(address).startswith("192.168.")
                found.append((virtual, not address.is_private, not at_home, str(address)))
    return [address for *_, address in sorted(found)]
