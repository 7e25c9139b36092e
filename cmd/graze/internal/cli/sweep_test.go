package cli

import (
	"math"
	"testing"
)

// A ball that starts clear of everything is a thick ray.
func TestSweepOfABallIsACast(t *testing.T) {
	stock := fixture("stock.obj")
	for _, direction := range []string{"1,1,-2", "0,0.3,-1", "-0.2,0,-1"} {
		swept := runJSON(t, "", "sweep", stock, "--segment", "-5,-5,9", "--radius", "1", "--direction", direction)[0]
		cast := runJSON(t, "", "cast", stock, "--origin", "-5,-5,9", "--radius", "1", "--direction", direction)[0]
		if !swept.Hit || math.Abs(swept.Distance-cast.Distance) > 1e-12 {
			t.Errorf("along %s the sweep gives %+v, and the cast %+v", direction, swept, cast)
		}
	}
}
