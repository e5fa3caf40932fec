// Package ocrtest has images with known text, drawn by ImageMagick in DejaVu Sans and Noto Sans CJK.
package ocrtest

import (
	_ "embed"
	"testing"

	"transom/backend/ocr"
)

// The text of each image.
const (
	EnglishText = "The build failed on line 42.\nInvoice total: 1,250 dollars"
	ChineseText = "我们明天去公园散步。\n文件已经保存到服务器"
)

// English is a PNG.
//
//go:embed testdata/english.png
var English string

// Chinese is a PNG.
//
//go:embed testdata/chinese.png
var Chinese string

// Need skips a test on a machine that lacks Tesseract or one of the languages.
func Need(t testing.TB) ocr.Tesseract {
	tesseract := ocr.Find(t.Context())
	if tesseract.Advice != "" {
		t.Skip(tesseract.Advice)
	}
	return tesseract
}
