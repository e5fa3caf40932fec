package presence

import (
	"context"
	"encoding/json"
	"io"
	"log/slog"
	"net"
	"reflect"
	"time"

	"transom/app/bus"
	"transom/app/ipc"
)

const (
	// A tray that can't be reached, or that ends within shortLife, this often in a row, is given up.
	mostFailures = 4
	shortLife    = time.Minute
)

// Client keeps the tray told of one window, and starts the tray where there is none.
type Client struct {
	Place ipc.Place
	// Report returns what to tell, and false if the user wants no tray. It is asked after each signal on Changed.
	Report  func() (Report, bool)
	Changed <-chan struct{}
	// Obey gets the tray's orders, and a status that is not visible when the tray is lost.
	Obey func(Order)
}

// Run does nothing until the first change, and returns when ctx ends.
func (c Client) Run(ctx context.Context) {
	failures := 0
	for {
		select {
		case <-ctx.Done():
			return
		case <-c.Changed:
		}
		for ctx.Err() == nil {
			if _, wanted := c.Report(); !wanted {
				failures = 0
				break
			}
			if failures == mostFailures {
				break
			}
			began := time.Now()
			if conn := c.connect(failures); conn != nil {
				c.talk(ctx, conn)
			}
			if failures++; time.Since(began) > shortLife {
				failures = 0
			}
		}
	}
}

func (c Client) connect(failures int) net.Conn {
	// Another window's tray may be about to listen, or the last window's about to end.
	time.Sleep(time.Duration(failures) * 100 * time.Millisecond)
	conn, err := c.Place.Dial(Socket)
	if err == nil {
		return conn
	}
	if !bus.ServesTray() {
		return nil
	}
	if err := startTray(); err != nil {
		slog.Warn("The tray could not be started", "error", err)
	}
	conn, _ = c.Place.Dial(Socket)
	return conn
}

// startTray returns once the tray listens or has ended.
func startTray() error {
	tray, err := ipc.Detached(ipc.CommandProgram, "tray-icon")
	if err != nil {
		return err
	}
	output, err := tray.StdoutPipe()
	if err == nil {
		err = tray.Start()
	}
	if err != nil {
		return err
	}
	_, _ = io.ReadFull(output, make([]byte, 1))
	go func() { _ = tray.Wait() }()
	return nil
}

// talk returns when the tray is gone or no longer wanted.
func (c Client) talk(ctx context.Context, conn net.Conn) {
	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()
	defer c.Obey(Order{Kind: OrderStatus})
	context.AfterFunc(ctx, func() { _ = conn.Close() })
	orders := make(chan Order)
	go func() {
		defer hangUp()
		for decoder := json.NewDecoder(conn); ; {
			var order Order
			if decoder.Decode(&order) != nil {
				return
			}
			select {
			case orders <- order:
			case <-ctx.Done():
			}
		}
	}()

	var told Report
	for {
		report, wanted := c.Report()
		if !wanted || !reflect.DeepEqual(report, told) && json.NewEncoder(conn).Encode(report) != nil {
			return
		}
		told = report
		select {
		case order := <-orders:
			c.Obey(order)
		case <-c.Changed:
		case <-ctx.Done():
			return
		}
	}
}
