package graze

// prefixStep is the number of segments between the sums that arcLengths keeps.
const prefixStep = 16

// arcLengths measures along the lines of one scene in constant amortised time. It
// keeps the running sums of [Scene.Along], and so gives the same bits.
type arcLengths map[lineID][]float64

func (r arcLengths) along(p segmentRef, t float64) float64 {
	e, segment := p.shape, int(p.segment)
	first, _ := e.geometry.span(int(p.line))
	add := func(length float64, from, to int) float64 {
		for i := first + from; i < first+to; i++ {
			length += e.vertex(i + 1).Sub(e.vertex(i)).Len()
		}
		return length
	}
	length, steps := 0.0, segment/prefixStep
	if steps > 0 {
		line := lineID{e.id, int(p.line)}
		sums := r[line]
		if len(sums) <= steps {
			if sums == nil {
				sums = []float64{0}
			}
			for n := len(sums); n <= steps; n++ {
				sums = append(sums, add(sums[n-1], (n-1)*prefixStep, n*prefixStep))
			}
			r[line] = sums
		}
		length = sums[steps]
	}
	return add(length, steps*prefixStep, segment) + float64(t*add(0, segment, segment+1))
}
