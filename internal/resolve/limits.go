package resolve

import "approx/internal/limits"

// SpecLimits is [limits.ForSpec].
func SpecLimits() limits.Limits { return limits.ForSpec() }

// SubmissionLimits is [limits.ForAnswer].
func SubmissionLimits() limits.Limits { return limits.ForAnswer() }
