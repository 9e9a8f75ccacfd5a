package imaging

import "slices"

// heif is the index of a HEIC file. Its items are pictures: the primary one, and its tiles, alpha, previews and so on.
type heif struct {
	// primary is the very bytes of the file that name the primary item.
	primary    []byte
	properties map[uint32]boxes
	references []reference
}

type reference struct {
	kind     string
	from, to uint32
}

func readHEIF(meta boxes) heif {
	pitm := fields(meta.body("pitm"))
	idSize := pitm.idSize()
	return heif{
		primary:    pitm[:min(idSize, len(pitm))],
		properties: readProperties(meta.within("iprp", 0)),
		references: readReferences(meta),
	}
}

func readProperties(iprp boxes) map[uint32]boxes {
	const maxItems, maxProperties = 4096, 32
	shared, ipma := iprp.within("ipco", 0), fields(iprp.body("ipma"))
	indexSize := 1
	if len(ipma) >= fullBoxHeader && ipma[fullBoxHeader-1]&1 != 0 {
		indexSize = 2
	}
	essential := uint32(1) << (8*indexSize - 1)
	idSize := ipma.idSize()
	properties := map[uint32]boxes{}
	for range min(ipma.next(4), maxItems) {
		item := ipma.next(idSize)
		for range ipma.next(1) {
			index := int(ipma.next(indexSize) &^ essential)
			if index >= 1 && index <= len(shared) && len(properties[item]) < maxProperties {
				properties[item] = append(properties[item], shared[index-1])
			}
		}
	}
	return properties
}

// readReferences keeps only the first target of each, since one tile tells how all are coded.
func readReferences(meta boxes) []reference {
	iref := fields(meta.body("iref"))
	idSize := iref.idSize()
	var references []reference
	for _, entry := range meta.within("iref", fullBoxHeader) {
		body := fields(entry.body)
		from, _, to := body.next(idSize), body.next(2), body.next(idSize)
		references = append(references, reference{entry.kind, from, to})
	}
	return references
}

func (h heif) primaryItem() uint32 {
	id := fields(h.primary)
	return id.next(len(id))
}

// setPrimaryItem rewrites the file in place.
func (h heif) setPrimaryItem(item uint32) {
	for i := range slices.Backward(h.primary) {
		h.primary[i] = byte(item)
		item >>= 8
	}
}

// propertiesOf returns an item's properties, followed by those of its tiles.
func (h heif) propertiesOf(item uint32) boxes {
	for _, ref := range h.references {
		if ref.kind == "dimg" && ref.from == item {
			return slices.Concat(h.properties[item], h.properties[ref.to])
		}
	}
	return h.properties[item]
}

// alphaOf returns the item that holds another's transparency.
func (h heif) alphaOf(item uint32) (alpha uint32, found bool) {
	for _, ref := range h.references {
		role := h.properties[ref.from].body("auxC")
		if ref.kind == "auxl" && ref.to == item && (hasAt(role, fullBoxHeader, "urn:mpeg:hevc:2015:auxid:1\x00") ||
			hasAt(role, fullBoxHeader, "urn:mpeg:mpegB:cicp:systems:auxiliary:alpha")) {
			return ref.from, true
		}
	}
	return 0, false
}
