#pragma once

#include <QWidget>

class QComboBox;
class QLineEdit;
class QSpinBox;

namespace framemill::ui {

class FormRow;
class JobDraft;

/// "Run on", and what a job on a Slurm cluster needs. Hidden where there is no Slurm to choose.
class ClusterForm : public QWidget {
    Q_OBJECT
public:
    explicit ClusterForm(JobDraft& draft);

private:
    void refresh();

    JobDraft& m_draft;
    bool m_hasSlurm;
    QComboBox* m_place;
    QSpinBox* m_machines;
    QLineEdit* m_options;
    FormRow *m_placeRow, *m_machinesRow, *m_optionsRow;
};

}  // namespace framemill::ui
