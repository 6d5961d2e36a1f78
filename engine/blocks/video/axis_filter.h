#pragma once

#include "engine/blocks/video/saved_state.h"

namespace framemill::blocks {

/// A constant-velocity Kalman filter for one coordinate. The trackers' noise is diagonal, so their
/// eight-dimensional filters fall apart into four of these. All noise is given as a variance.
struct AxisFilter {
    double value = 0;
    double valueVariance = 0;
    double velocityVariance = 0;
    /// For each step.
    double velocity = 0;
    double covariance = 0;

    void predict(double valueNoise, double velocityNoise) {
        value += velocity;
        valueVariance += 2 * covariance + velocityVariance + valueNoise;
        covariance += velocityVariance;
        velocityVariance += velocityNoise;
    }

    void correct(double measured, double noise) {
        const double valueGain = valueVariance / (valueVariance + noise);
        const double velocityGain = covariance / (valueVariance + noise);
        const double surprise = measured - value;
        value += valueGain * surprise;
        velocity += velocityGain * surprise;
        velocityVariance -= velocityGain * covariance;
        covariance -= valueGain * covariance;
        valueVariance -= valueGain * valueVariance;
    }

    void members(StateArchive& archive) {
        archive(value, valueVariance, velocityVariance, velocity, covariance);
    }
};

}  // namespace framemill::blocks
