#pragma once

// What the window says about a model.

#include <QCoreApplication>
#include <string>

#include "engine/models/library/inspection.h"

namespace framemill::ui {

class ModelWords {
    Q_DECLARE_TR_FUNCTIONS(ModelWords)
public:
    /// From the words of the settings file: "detect", "segment".
    static QString task(const std::string& task);
    static QString taskIcon(const std::string& task);
    /// "640 × 640".
    static QString inputSize(const models::ModelReport& model);
    /// "80 classes".
    static QString classes(const models::ModelReport& model);
    /// "CPU, GPU"; empty until that is known.
    static QString machines(const models::ModelReport& model);
    static QString licence(const std::string& licence);

    /// The label of the control that answers it, and a sentence on why it is asked.
    static QString label(const models::SettingQuestion& question);
    static QString reason(const models::SettingQuestion& question);
};

}  // namespace framemill::ui
