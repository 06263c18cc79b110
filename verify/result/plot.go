package result

// Plot is a row of pictures, drawn for a web page.
type Plot struct {
	Caption string
	Images  []Image
}

// Image is one picture.
type Image struct {
	Description   string // for those who cannot see it
	SVG           []byte
	Width, Height int // in points
}
