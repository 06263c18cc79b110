package engine

import (
	"sync"
	"time"
)

// Progress says how far a job has come.
type Progress struct {
	Stage    string  `json:"stage"`
	Fraction float64 `json:"fraction"` // of the stage
	Case     int     `json:"case"`     // from 1
	Cases    int     `json:"cases"`
}

// A meter passes progress on, no more often than a reader can follow.
type meter struct {
	send func(Event)

	mutex sync.Mutex
	now   Progress
	sent  time.Time
}

func newMeter(send func(Event)) *meter { return &meter{send: send, sent: time.Now()} }

func (m *meter) startCase(index, count int) {
	m.now = Progress{Case: index + 1, Cases: count}
	m.stage("building", 0)
}

func (m *meter) stage(name string, fraction float64) {
	const interval = 80 * time.Millisecond
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if time.Since(m.sent) < interval || !(fraction >= 0 && fraction <= 1) {
		return
	}
	m.sent = time.Now()
	m.send(Event{Progress: &Progress{Stage: name, Fraction: fraction, Case: m.now.Case, Cases: m.now.Cases}})
}
