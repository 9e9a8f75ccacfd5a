package app

import (
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"slices"

	"github.com/realclientip/realclientip-go"
)

// addresses finds where a request came from.
type addresses struct {
	proxies   []net.IPNet
	forwarded realclientip.Strategy
}

func newAddresses(trustedProxies []string) (addresses, error) {
	proxies, err := realclientip.AddressesAndRangesToIPNets(trustedProxies...)
	if err != nil {
		return addresses{}, fmt.Errorf("PHAROS_TRUSTED_PROXIES: %w", err)
	}
	forwarded, err := realclientip.NewRightmostTrustedRangeStrategy("X-Forwarded-For", proxies)
	return addresses{proxies: proxies, forwarded: forwarded}, err
}

// of believes X-Forwarded-For only as far back as trusted proxies wrote it. An IPv6 client counts as its /64, since
// it can usually take any address there.
func (a addresses) of(r *http.Request) string {
	client := peerOf(r)
	if a.isProxy(client) {
		if forwarded, err := netip.ParseAddr(a.forwarded.ClientIP(r.Header, r.RemoteAddr)); err == nil {
			client = forwarded.Unmap()
		}
	}
	if client.Is6() {
		return netip.PrefixFrom(client.WithZone(""), 64).Masked().String()
	}
	return client.String()
}

func (a addresses) isProxy(peer netip.Addr) bool {
	return slices.ContainsFunc(a.proxies, func(proxy net.IPNet) bool { return proxy.Contains(peer.AsSlice()) })
}

func peerOf(r *http.Request) netip.Addr {
	peer, _ := netip.ParseAddrPort(r.RemoteAddr)
	return peer.Addr().Unmap()
}
