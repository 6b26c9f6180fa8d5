package simulate

import "testing"

func TestAPanicInAJobReachesWhoeverWaits(t *testing.T) {
	begun := make(chan struct{})
	wait := start(func() {
		close(begun)
		panic("fault")
	})
	<-begun
	defer func() {
		if cause := recover(); cause != "fault" {
			t.Errorf("recovered %v", cause)
		}
	}()
	wait()
}
