package event

// ImageTranscribed holds what OCR read in an image, for a model that can't see it. Failure says why there is no Text.
type ImageTranscribed struct {
	Blob    string `json:"blob"`
	Text    string `json:"text"`
	Failure string `json:"failure,omitempty"`
}

func (ImageTranscribed) Type() Type { return "image_transcribed" }
