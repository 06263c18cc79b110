package claim

// A Name is a quantity that a claim may mention.
type Name struct {
	Name, Help string
	IsError    bool // a norm or residual of the error, which gets an allowance for rounding
	OfSweep    bool // a fit over a whole sweep
}

// Names lists the quantities that a claim may mention.
func Names() []Name {
	return []Name{
		{Name: "error", IsError: true, Help: "the error in the spec's norm"},
		{Name: "sup", IsError: true, Help: "the largest error"},
		{Name: "l1", IsError: true, Help: "the error in L1"},
		{Name: "l2", IsError: true, Help: "the error in L2"},
		{Name: "nodes", Help: "a network's units whose activation is not identity"},
		{Name: "hidden_layers", Help: "the layers that hold those units"},
		{Name: "width", Help: "the units of the widest such layer"},
		{Name: "parameters", Help: "the weights and biases that are not 0"},
		{Name: "degree", Help: "the degree, where the approximant is a polynomial"},
		{Name: "pieces", Help: "the linear pieces, on the domain, of a ReLU network in one variable"},
		{Name: "size", Help: "the value of the kind's size option, whether given or derived"},
		{Name: "bound", Help: "what the kind's theorem guarantees at this size"},
		{Name: "lipschitz", Help: "the target's Lipschitz constant, declared or derived"},
		{Name: "lipschitz_derivative", Help: "the same for the target's derivative"},
		{Name: "epsilon", Help: "the spec's epsilon"},
		{Name: "train_error", IsError: true, Help: "the largest residual on the rows of data"},
		{Name: "risk", Help: "the approximant's mean loss under the measure"},
		{Name: "target_risk", Help: "the target's mean loss under the measure"},
		{Name: "rate", OfSweep: true, Help: "the p for which a sweep's errors best fit N^p; N is the first of nodes, degree and size that applies"},
		{Name: "decay", OfSweep: true, Help: "over a sweep, the slope of ln(error) against N"},
	}
}
