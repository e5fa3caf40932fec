package filetool

func (f files) withNearNames(_ target, err error) error { return err }
