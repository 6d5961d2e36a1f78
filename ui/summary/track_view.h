#pragma once

#include "ui/pictures/overlays.h"
#include "ui/pictures/shape_view.h"
#include "ui/summary/summary_counts.h"

namespace framemill::ui {

/// A video's first frame under its finished tracks, on which the lines, the zones and the four points for
/// speeds are drawn and moved.
class TrackView : public ShapeView {
    Q_OBJECT
public:
    /// `feed` must outlive it.
    explicit TrackView(ObjectFeed& feed);

    /// `video` is one of the inputs of `counts`.
    void showCounts(SharedCounts counts, const std::string& video);
    const std::string& video() const { return m_video; }
    const std::vector<Trail>& trails() const { return m_trails; }

    void drawLine();
    void drawZone();
    void drawRoad();
    /// The video's four points, with no metres until the user has given them.
    std::optional<objects::Calibration> road() const;
    void setRoadMetres(std::vector<double> metres);
    void removeRoad();

signals:
    /// Another video, or other points for speeds.
    void roadChanged();

protected:
    void paintOverlay(QPainter& painter) override;

private:
    void forget();
    void loadFirstFrame(const objects::Input& input);
    void draw(Shape::Kind kind, const std::string& name, qsizetype corners = 0);
    void showShapes();
    objects::Shape placed(std::vector<PointF> points, const std::string& folder) const;
    ObjectFeed::SetupChange changeFor(const Shape& shape) const;
    void takeEdit(const Shape& shape);
    void storeRoad(const objects::Calibration& road);
    void followEditor();

    ObjectFeed& m_feed;
    SharedCounts m_counts;
    std::string m_video;
    /// That of new shapes: the video's, or all if the job has just one.
    std::string m_folder;
    std::vector<Trail> m_trails;
    /// The shape that is being drawn for the first time.
    std::optional<Shape> m_new;
    std::optional<objects::Calibration> m_unmeasuredRoad;
    bool m_isTrying = false;
    BackgroundTask m_loading;
    SerialTask m_tracing;
};

}  // namespace framemill::ui
