package service

// Editor is what the editor needs beside reading and saving text.
type Editor struct{ app *App }
